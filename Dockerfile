# One image for the server, its workers and `arena`. See docs/scaling.md.
FROM debian:12-slim AS build
WORKDIR /source
COPY . .
RUN apt-get update && apt-get install -y --no-install-recommends dpkg-dev file
RUN scripts/build.sh && cpack --config build/CPackConfig.cmake -B /package

FROM debian:12-slim
# Uploads in C, C++ and Python need no more. For the other languages, name the
# packages that docs/uploads.md lists.
ARG LANGUAGES=""
COPY --from=build /package/*.deb /package/
RUN apt-get update \
 && apt-get install -y --no-install-recommends /package/*.deb ca-certificates cmake curl make python3-numpy $LANGUAGES \
 && rm -rf /package /var/lib/apt/lists/* \
 && install -d -o botarena -g botarena -m 700 /var/lib/botarena
USER botarena
WORKDIR /var/lib/botarena
EXPOSE 7420 7421
CMD ["arena-server", "--listen", "0.0.0.0:7420", "--http", "0.0.0.0:7421", "--workers", "0", "--plaintext"]
