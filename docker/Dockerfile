# From the top of the checkout: docker build -f docker/Dockerfile -t wansleuth .
# Behind a private certificate authority, add: --secret id=authority,src=/path/to/authority.pem
# The base may be any image that has Python 3.11 or later, with venv, as python3.
ARG BASE_IMAGE=docker.io/library/python:3.11-slim

FROM ${BASE_IMAGE} AS build
# For a build behind a mirror. Neither these nor the authority reach the final image.
ARG PIP_INDEX_URL
ARG PIP_CERT=/build/trusted.pem
ENV PIP_NO_CACHE_DIR=1 PIP_DISABLE_PIP_VERSION_CHECK=1
WORKDIR /build
COPY requirements.lock ./
# --no-deps, because the lock file is complete and its PyJWT is newer than the one that webexteamssdk pins.
RUN --mount=type=secret,id=authority \
    python3 -m venv /opt/wansleuth \
    && cp "$(/opt/wansleuth/bin/python -m pip._vendor.certifi)" trusted.pem \
    && for more in /etc/ssl/certs/ca-certificates.crt /run/secrets/authority; do \
        if [ -f $more ]; then cat $more >> trusted.pem; fi; done \
    && /opt/wansleuth/bin/pip install --compile --no-deps --require-hashes -r requirements.lock
COPY README.md pyproject.toml ./
COPY prompts prompts
COPY src src
RUN /opt/wansleuth/bin/pip install --compile --no-deps . \
    && /opt/wansleuth/bin/pip uninstall --yes pip setuptools \
    && chmod -R a+rX /opt/wansleuth

FROM ${BASE_IMAGE}
# The official images ship the standard library without bytecode, and the service's user cannot write any.
RUN python3 -m compileall -q -x '/(tests?|lib2to3)/' "$(python3 -c 'import sysconfig; print(sysconfig.get_path("stdlib"))')" \
    && install -d -o 10001 -g 10001 -m 700 /data \
    && groupadd --gid 10001 wansleuth \
    && useradd --uid 10001 --gid 10001 --no-log-init --home-dir /data --shell /usr/sbin/nologin wansleuth
COPY --from=build /opt/wansleuth /opt/wansleuth
ENV PATH=/opt/wansleuth/bin:$PATH PYTHONUNBUFFERED=1 WANSLEUTH_DATA_DIR=/data
USER 10001:10001
WORKDIR /data
VOLUME /data
EXPOSE 8000
# http.client, because urllib would send this through a proxy that the environment names.
HEALTHCHECK --interval=15s --timeout=5s --start-period=30s \
    CMD ["python3", "-c", "import http.client as h; c = h.HTTPConnection('127.0.0.1', 8000, timeout=4); c.request('GET', '/healthz'); raise SystemExit(c.getresponse().status != 200)"]
ENTRYPOINT ["wansleuth"]
CMD ["serve", "--host", "0.0.0.0"]
