# shellcheck shell=bash
# The report is tested in a real browser, and its CSV export in a real spreadsheet.
need_command chromium chromium
need_command chromedriver chromium-driver
need_command ssconvert gnumeric
