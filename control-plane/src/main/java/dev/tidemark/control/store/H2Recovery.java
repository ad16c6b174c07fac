package dev.tidemark.control.store;

import com.zaxxer.hikari.HikariDataSource;
import com.zaxxer.hikari.HikariPoolMXBean;
import java.time.Duration;
import java.util.concurrent.locks.LockSupport;
import org.springframework.beans.factory.config.BeanPostProcessor;

/**
 * H2 closes when a write fails, and the next new connection opens it again. The old connections still call themselves
 * valid, and using one makes H2 forget that it has the file open. So all of them must go before any is made.
 */
final class H2Recovery implements BeanPostProcessor {
    private static final Duration PAUSE = Duration.ofMillis(20);
    private static final int MOST_PAUSES = 500;

    static boolean isH2(HikariDataSource store) {
        return store.getJdbcUrl().startsWith("jdbc:h2:");
    }

    static void reopen(HikariDataSource store) {
        HikariPoolMXBean pool = store.getHikariPoolMXBean();
        pool.suspendPool();
        try {
            for (int pause = 0; pause < MOST_PAUSES && pool.getTotalConnections() > 0; pause++) {
                pool.softEvictConnections();
                // The pool closes them on another thread.
                LockSupport.parkNanos(PAUSE.toNanos());
            }
        } finally {
            pool.resumePool();
        }
    }

    @Override
    public Object postProcessAfterInitialization(Object bean, String name) {
        if (bean instanceof HikariDataSource store && isH2(store)) {
            store.setAllowPoolSuspension(true);
            store.setMaxLifetime(0);
        }
        return bean;
    }
}
