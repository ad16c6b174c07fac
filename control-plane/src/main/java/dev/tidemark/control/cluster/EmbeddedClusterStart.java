package dev.tidemark.control.cluster;

import dev.tidemark.control.settings.InstanceDirectory;
import dev.tidemark.control.settings.Settings;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import org.slf4j.LoggerFactory;
import org.springframework.boot.context.event.ApplicationFailedEvent;
import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.boot.logging.LoggingSystem;
import org.springframework.context.ApplicationContextInitializer;
import org.springframework.context.ApplicationListener;
import org.springframework.context.support.GenericApplicationContext;
import org.springframework.core.task.SimpleAsyncTaskExecutor;

/**
 * Starts the embedded cluster while Spring makes the other beans, as each takes seconds on one thread. Named in
 * {@code spring.factories}, after the initializer that takes the data directory.
 */
final class EmbeddedClusterStart implements ApplicationContextInitializer<GenericApplicationContext> {
    /** Once the cluster is a bean, Spring closes it. */
    private final AtomicBoolean isBean = new AtomicBoolean();

    @Override
    public void initialize(GenericApplicationContext context) {
        Binder binder = Binder.get(context.getEnvironment());
        FlinkSettings flink = binder.bindOrCreate("tidemark.flink", FlinkSettings.class);
        if (!flink.embedded()) {
            return;
        }
        Settings settings = binder.bindOrCreate("tidemark", Settings.class);
        InstanceDirectory own = context.getBeanFactory().getBean(InstanceDirectory.class);
        LoggingSystem logging = LoggingSystem.get(getClass().getClassLoader());
        CompletableFuture<EmbeddedCluster> started = new SimpleAsyncTaskExecutor("cluster-start-")
                .submitCompletable(() -> new EmbeddedCluster(settings, own, flink, logging));
        context.registerBean(
                EmbeddedCluster.class,
                () -> {
                    isBean.set(true);
                    return started.join();
                },
                // The lease is given up only once the jobs have ended.
                definition -> definition.setDependsOn("heartbeat"));
        context.addApplicationListener((ApplicationListener<ApplicationFailedEvent>) failed -> abandon(started));
    }

    /** Its threads would keep the process alive. */
    private void abandon(CompletableFuture<EmbeddedCluster> started) {
        try {
            if (!isBean.get()) {
                started.join().destroy();
            }
        } catch (Exception second) {
            LoggerFactory.getLogger(EmbeddedClusterStart.class).debug("The embedded cluster failed too", second);
        }
    }
}
