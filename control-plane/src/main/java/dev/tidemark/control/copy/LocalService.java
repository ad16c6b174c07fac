package dev.tidemark.control.copy;

import dev.tidemark.connector.jdbc.migration.CopiedTable;
import dev.tidemark.control.connection.Connections;
import dev.tidemark.control.run.Runs;
import dev.tidemark.control.run.Work;
import dev.tidemark.control.settings.CopyRun;
import dev.tidemark.control.startup.JvmTuning;
import dev.tidemark.control.startup.StartRefused;
import dev.tidemark.control.sync.CopyStart;
import dev.tidemark.control.sync.store.StoredSync;
import dev.tidemark.control.sync.store.Syncs;
import dev.tidemark.core.connection.Endpoint;
import dev.tidemark.core.connection.Sources;
import dev.tidemark.core.model.plan.ShardRules;
import dev.tidemark.core.model.plan.TablePlan;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.UUID;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.factory.SmartInitializingSingleton;
import org.springframework.boot.SpringApplication;
import org.springframework.context.ConfigurableApplicationContext;

/** A whole service on a free port of loopback, whose jobs wait for {@link #startJobs}. */
public final class LocalService implements AutoCloseable {
    public static final String LOG = "copy.log";

    /** Tells a copy's directory from a service's, whose syncs a copy would stop and delete. */
    private static final String MARK = "copy";

    private final ConfigurableApplicationContext context;
    private final String token;

    private LocalService(ConfigurableApplicationContext context, String token) {
        this.context = context;
        this.token = token;
    }

    /**
     * The caller closes it, also when the process is told to end.
     *
     * @param application the class that configures the service
     * @param settings see {@link CopyEnvironment}
     */
    public static LocalService start(
            Class<?> application, Path directory, @Nullable Path settings, boolean suspendsConstraints)
            throws IOException {
        claim(directory);
        JvmTuning.apply();
        String token = UUID.randomUUID().toString();
        var spring = new SpringApplication(application);
        spring.setEnvironment(CopyEnvironment.of(directory, token, settings));
        spring.setRegisterShutdownHook(false);
        spring.addInitializers(context -> {
            context.getBeanFactory().registerSingleton("copyRun", new CopyRun(suspendsConstraints));
            // The syncs of a copy that was killed count as running, and discovery would act on their old definitions.
            context.getBeanFactory().registerSingleton("copyPause", (SmartInitializingSingleton)
                    () -> ids(context).forEach(context.getBean(Runs.class)::pause));
        });
        return new LocalService(spring.run(), token);
    }

    public URI url() {
        return URI.create("http://127.0.0.1:" + context.getEnvironment().getRequiredProperty("local.server.port"));
    }

    public String token() {
        return token;
    }

    /**
     * Sets where a sync begins.
     *
     * @param fresh whether it has just been created or has forgotten its position
     * @return the tables that it writes in a database
     */
    public List<CopiedTable> prepare(String name, boolean fresh) {
        String id = context.getBean(Syncs.class).idOf(name);
        context.getBean(CopyStart.class).prepare(id, fresh);
        return tablesOf(context.getBean(Runs.class).work(id));
    }

    public void startJobs() {
        ids(context).forEach(context.getBean(Runs.class)::resume);
        context.getBean(CopyRun.class).releaseJobs();
    }

    @Override
    public void close() {
        context.close();
    }

    private List<CopiedTable> tablesOf(Work work) {
        if (work.plan().subscription() != null) {
            return List.of();
        }
        Connections connections = context.getBean(Connections.class);
        Sources sources = work.sources(connections);
        Endpoint target = connections.endpoint(work.targetConnection());
        return ShardRules.byTarget(work.plan().tables()).stream()
                .map(shards -> {
                    TablePlan widest = ShardRules.widest(shards);
                    return new CopiedTable(
                            sources.of(widest.source()),
                            target,
                            widest,
                            shards.size() > 1 || widest.target().withOrigin());
                })
                .toList();
    }

    private static List<String> ids(ConfigurableApplicationContext context) {
        return context.getBean(Syncs.class).all().stream().map(StoredSync::id).toList();
    }

    private static void claim(Path directory) throws IOException {
        if (Files.exists(directory.resolve(MARK))) {
            return;
        }
        try (Stream<Path> files = Files.list(Files.createDirectories(directory))) {
            if (files.findAny().isPresent()) {
                throw new StartRefused("%s holds files, and is not the state of an earlier copy.".formatted(directory));
            }
        }
        Files.writeString(directory.resolve(MARK), "This directory is the state of the command copy.\n");
    }
}
