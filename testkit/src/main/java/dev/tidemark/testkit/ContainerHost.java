package dev.tidemark.testkit;

import static org.awaitility.Awaitility.await;

import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.List;
import org.testcontainers.DockerClientFactory;
import org.testcontainers.containers.GenericContainer;
import org.testcontainers.utility.DockerImageName;

/** A server in its official image. Testcontainers removes the container when the JVM ends. */
final class ContainerHost implements Host {
    private static final boolean AVAILABLE = !Boolean.getBoolean("tidemark.test.no-docker")
            && DockerClientFactory.instance().isDockerAvailable();

    private final Dialect dialect;
    private final GenericContainer<?> container;

    ContainerHost(Engine engine, ServerOptions options, int port) {
        dialect = engine.dialect();
        Dialect.Image image = dialect.image();
        container = new GenericContainer<>(DockerImageName.parse(image.name()));
        container.withEnv(image.environment()).withEnv("TZ", options.zone().getId());
        // The images hand arguments that start with a dash to their server.
        container.setCommand(dialect.settings(options).toArray(String[]::new));
        // Fixed, because Docker would choose another port at each start.
        container.setPortBindings(List.of(Ports.LOOPBACK + ":" + port + ":" + image.port()));
    }

    static boolean available() {
        return AVAILABLE;
    }

    @Override
    public void start() {
        if (container.getContainerId() == null) {
            container.start();
        } else {
            container
                    .getDockerClient()
                    .startContainerCmd(container.getContainerId())
                    .exec();
        }
    }

    @Override
    public void stop() {
        end(dialect.stopSignal());
    }

    @Override
    public void kill() {
        end(Signal.KILL);
    }

    private void end(Signal signal) {
        if (isRunning()) {
            container
                    .getDockerClient()
                    .killContainerCmd(container.getContainerId())
                    .withSignal(signal.name())
                    .exec();
            await().atMost(Duration.ofMinutes(2)).until(() -> !isRunning());
        }
    }

    @Override
    public boolean isRunning() {
        return container.isRunning();
    }

    @Override
    public String log() {
        return container.getLogs();
    }

    @Override
    public String read(String name) {
        return container.copyFileFromContainer(
                dialect.image().data() + "/" + name, file -> new String(file.readAllBytes(), StandardCharsets.UTF_8));
    }

    @Override
    public void discard() {
        container.stop();
    }
}
