# One image for executors, drivers, managers and workers. Use the Node that your drivers run:
#   docker build --build-arg NODE_VERSION=$(node -p process.versions.node) -t heddle:0.1.0 .
ARG NODE_VERSION=20

FROM node:${NODE_VERSION}-bookworm-slim AS build
WORKDIR /source
COPY . .
ENV CI=true
RUN npx --yes pnpm@10.34.9 install --frozen-lockfile --ignore-scripts \
 && node scripts/bundle.mjs --no-types \
 && rm -r node_modules \
 && npx --yes pnpm@10.34.9 install --frozen-lockfile --ignore-scripts --prod --filter heddle \
 && chmod +x dist/cli.js \
 && mkdir /image \
 && mv package.json LICENSE dist examples node_modules /image

FROM node:${NODE_VERSION}-bookworm-slim
# The Kubernetes launcher looks for Heddle here.
COPY --from=build /image /opt/heddle
RUN ln -s /opt/heddle/dist/cli.js /usr/local/bin/heddle
# The image's "node" user, by number, so that runAsNonRoot can tell.
USER 1000:1000
WORKDIR /home/node
ENTRYPOINT ["heddle"]
CMD ["--help"]
