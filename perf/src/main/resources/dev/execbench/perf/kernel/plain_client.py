"""Prints the milliseconds of jupyter_client's cold start, and of its median round trip."""

# mypy: disable-error-code="import-not-found"
import statistics
import time

from jupyter_client.manager import KernelManager

began = time.perf_counter()
manager = KernelManager(transport="ipc")
manager.start_kernel()
client = manager.client()
try:
    client.start_channels()
    client.wait_for_ready(timeout=60)
    client.execute_interactive("1 + 1", output_hook=lambda message: None)
    cold = time.perf_counter() - began
    trips = []
    for _ in range(200):
        began = time.perf_counter()
        client.execute_interactive("1 + 1", output_hook=lambda message: None)
        trips.append(time.perf_counter() - began)
finally:
    client.stop_channels()
    manager.shutdown_kernel(now=True)
print(1000 * cold, 1000 * statistics.median(trips))
