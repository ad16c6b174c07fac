FROM node:24.11.1-bookworm-slim AS node

FROM maven:3.9.11-eclipse-temurin-17 AS build
COPY --from=node /usr/local /opt/node
ENV PATH=/opt/node/bin:$PATH
WORKDIR /build
COPY . .
RUN --mount=type=cache,target=/root/.m2 \
    mvn --batch-mode --quiet --projects control-plane --also-make -Dmaven.test.skip package

FROM eclipse-temurin:17.0.17_10-jre-noble
# The user of Flink's image has this id, and each side deletes state that the other wrote.
RUN useradd --uid 9999 --user-group --no-create-home tidemark \
    && install --directory --owner tidemark --group tidemark \
        /var/lib/tidemark /var/lib/tidemark-state /var/lib/tidemark-files
COPY --from=build /build/control-plane/target/tidemark.jar /opt/tidemark.jar
USER 9999:9999
WORKDIR /var/lib/tidemark
ENV SERVER_ADDRESS=0.0.0.0 TIDEMARK_DATADIR=/var/lib/tidemark
VOLUME /var/lib/tidemark
EXPOSE 8080
HEALTHCHECK --interval=5s --start-period=2m CMD ["bash", "-c", \
    "exec 3<>/dev/tcp/127.0.0.1/8080 && printf 'GET /actuator/health HTTP/1.0\\r\\n\\r\\n' >&3 && grep -q '\"UP\"' <&3"]
ENTRYPOINT ["java", "-jar", "/opt/tidemark.jar"]
