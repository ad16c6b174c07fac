package dev.tidemark.testkit;

/** What runs one database server. Its data and its port outlive a stop. */
interface Host {
    void start();

    void stop();

    void kill();

    boolean isRunning();

    String log();

    /** A text file of the data directory. */
    String read(String name);

    /** Ends the server and deletes its data. */
    void discard();
}
