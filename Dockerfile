FROM docker.io/library/python:3.11-slim-bookworm AS base

FROM base AS build
ENV PIP_NO_CACHE_DIR=1
RUN python -m venv --without-pip /opt/warcouncil
WORKDIR /source
COPY . .
# This bundles the client too, with a Deno that stays behind in this stage.
RUN python -m pip --python /opt/warcouncil/bin/python install --constraint constraints.txt . \
    && find /opt/warcouncil -type d -name tests -prune -exec rm -r {} +

FROM base
RUN useradd --uid 10001 --no-create-home --home-dir /data warcouncil \
    && install --directory --owner warcouncil --group warcouncil --mode 700 /data
COPY --from=build /opt/warcouncil /opt/warcouncil
# `container` tells the server that its own addresses are no use in links.
ENV PATH=/opt/warcouncil/bin:$PATH \
    container=oci \
    WARCOUNCIL_HOST=0.0.0.0 \
    WARCOUNCIL_PORT=8000 \
    WARCOUNCIL_DATA_DIR=/data
USER 10001
WORKDIR /data
VOLUME /data
EXPOSE 8000
HEALTHCHECK --interval=15s --timeout=5s --start-period=60s CMD ["python", "-c", "import http.client, os; \
server = http.client.HTTPConnection('127.0.0.1', os.environ['WARCOUNCIL_PORT']); \
server.request('GET', '/healthz'); assert server.getresponse().status == 200"]
ENTRYPOINT ["warcouncil"]
CMD ["serve"]
