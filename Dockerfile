# The grading server. See docs/server.md.
FROM debian:12-slim

# Parts of scripts/setup, such as "sandbox cpp java".
ARG PARTS=languages

RUN apt-get update \
    && apt-get install -y --no-install-recommends ca-certificates default-jdk-headless maven tini \
    && rm -rf /var/lib/apt/lists/*

WORKDIR /opt/execbench
ENV EXECBENCH_TOOLS=/opt/execbench-tools LC_ALL=C.UTF-8
COPY scripts scripts
RUN scripts/setup --yes $PARTS && rm -rf /var/lib/apt/lists/*

COPY . .
RUN ./execbench --version && rm -rf /root/.m2 && useradd --create-home execbench

USER execbench
EXPOSE 8080
ENTRYPOINT ["tini", "--", "./execbench", "serve", "--host", "0.0.0.0"]
