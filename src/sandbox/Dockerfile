# Built from the repository's root.
FROM docker.io/library/node:24-trixie-slim

RUN apt-get update \
  && apt-get install --yes --no-install-recommends \
    bubblewrap ca-certificates g++ gcc git libc6-dev make python3 python3-dev python3-pip python3-venv tzdata \
  && rm -rf /var/lib/apt/lists/*

COPY --from=docker.io/library/golang:1.26-trixie /usr/local/go /usr/local/go
COPY --from=docker.io/cloudflare/sandbox:1.0.3 /usr/local/bin/sandbox-shim /usr/local/bin/sandbox-shim
COPY src/sandbox/answer.ts src/sandbox/contract.ts /opt/code-jury/src/sandbox/
COPY src/languages /opt/code-jury/src/languages
COPY src/local/sandbox /opt/code-jury/src/local/sandbox

RUN ln -s /usr/local/go/bin/go /usr/local/bin/go \
  && echo '{ "type": "module" }' > /opt/code-jury/package.json \
  && printf '#!/bin/sh\nexec node /opt/code-jury/src/local/sandbox/run-job.ts\n' > /usr/local/bin/sandbox-job \
  && chmod +x /usr/local/bin/sandbox-job

CMD ["sleep", "infinity"]
