# One image for the server, its workers and `arena`. See docs/scaling.md and docs/kubernetes.md.
FROM debian:12-slim AS build
WORKDIR /source
# The packages have a layer of their own, which outlasts a change to the source.
COPY scripts/build.sh scripts/packages.sh scripts/
RUN scripts/build.sh --packages && apt-get install -y --no-install-recommends dpkg-dev file
COPY . .
RUN scripts/build.sh && cpack --config build/CPackConfig.cmake -B /package

FROM debian:12-slim
# Uploads in C, C++ and Python need no more. For the other languages, name the
# packages that docs/uploads.md lists.
ARG LANGUAGES=""
COPY --from=build /package/*.deb /package/
# Kubernetes needs the user's number, so it is fixed.
RUN groupadd --system --gid 742 botarena \
 && useradd --system --uid 742 --gid 742 --home-dir /var/lib/botarena --shell /usr/sbin/nologin botarena \
 && apt-get update \
 && apt-get install -y --no-install-recommends /package/*.deb ca-certificates cmake curl make python3-numpy $LANGUAGES \
 && rm -rf /package /var/lib/apt/lists/* \
 && install -d -o botarena -g botarena -m 700 /var/lib/botarena
COPY scripts/deploy/arena-compose.sh /usr/local/bin/arena-compose
RUN chmod 755 /usr/local/bin/arena-compose
USER 742:742
WORKDIR /var/lib/botarena
EXPOSE 7420 7421
CMD ["arena-server", "--listen", "0.0.0.0:7420", "--http", "0.0.0.0:7421", "--workers", "0", "--plaintext"]
