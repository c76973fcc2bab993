# One image for every service and the `annals` command. From the repository's root:
#   docker build -f deploy/Dockerfile -t annals .

# Not Alpine: onnxruntime-node needs glibc.
ARG NODE_IMAGE=node:24-bookworm-slim

FROM ${NODE_IMAGE} AS build
WORKDIR /app
COPY package.json package-lock.json .npmrc ./
RUN npm ci --ignore-scripts --no-audit
COPY tsconfig.base.json tsconfig.build.json ./
COPY scripts scripts
COPY apps apps
COPY libs libs
RUN npm run build && rm -r dist/bundle dist/build.tsbuildinfo dist/console.digest && chmod +x dist/apps/cli/src/main.js

FROM ${NODE_IMAGE} AS packages
WORKDIR /app
COPY package.json package-lock.json .npmrc ./
RUN npm ci --omit=dev --ignore-scripts --no-audit \
  && rm -r node_modules/onnxruntime-node/bin/*/darwin node_modules/onnxruntime-node/bin/*/win32

FROM packages AS model
ARG ANNALS_EMBEDDING_MODEL
ARG ANNALS_RERANK_MODEL
ARG HF_ENDPOINT
COPY --from=build /app/dist dist
RUN ANNALS_MODEL_DIR=/models node dist/apps/cli/src/main.js fetch-model && chmod -R a+rX /models

FROM ${NODE_IMAGE}
# As process 1, Node ignores any signal that it has no handler for, as during its start.
# hadolint ignore=DL3008
RUN apt-get update \
  && apt-get install -y --no-install-recommends tini \
  && rm -rf /var/lib/apt/lists/* \
  && ln -s /app/dist/apps/cli/src/main.js /usr/local/bin/annals \
  && install -d -o 1000 -g 0 -m 770 /data
WORKDIR /app
COPY --from=model /models /models
COPY --from=packages /app/package.json ./
COPY --from=packages /app/node_modules node_modules
COPY --from=build /app/dist dist
ARG ANNALS_EMBEDDING_MODEL
ARG ANNALS_RERANK_MODEL
ENV NODE_ENV=production \
  ANNALS_HOST=0.0.0.0 \
  ANNALS_DATA_DIR=/data \
  ANNALS_MODEL_DIR=/models \
  ANNALS_EMBEDDING_MODEL=${ANNALS_EMBEDDING_MODEL} \
  ANNALS_RERANK_MODEL=${ANNALS_RERANK_MODEL}
# A number, so that Kubernetes can tell that it is not root.
USER 1000:1000
EXPOSE 7411
ENTRYPOINT ["tini", "--"]
CMD ["annals", "serve"]
