package dev.tidemark.testkit;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/**
 * Unpacks the distribution's packages of what conda-forge lacks into the {@link Cache}. That needs no root, starts no
 * service and changes nothing else on the machine: even the package lists are a private copy.
 *
 * @param root holds {@code usr}
 */
record Debian(Path root) {
    private static final String SCRIPT = """
            set -eu
            mkdir -p "$1/apt/lists/partial" "$1/apt/archives/partial"
            cd "$1/apt"
            apt() { apt-get -qq -o Dir::State::Lists="$PWD/lists" -o Dir::Cache="$PWD" -o Debug::NoLocking=1 "$@"; }
            apt update
            apt install --yes --download-only --reinstall --no-install-recommends $2
            [ -z "$3" ] || apt download $3
            find . -name '*.deb' -exec dpkg -x {} "$1" ';'
            rm -rf "$1/apt"
            """;

    /**
     * @param packages with spaces between them; they come with whichever of their libraries are not installed
     * @param alone more of them, which come without
     */
    static Debian unpack(String name, String packages, String alone) {
        return new Debian(Cache.entry(name, directory -> {
            if (Machine.find("apt-get").isEmpty()) {
                throw new MissingProgramException("Cannot get %s without apt-get. Install it.".formatted(name));
            }
            System.err.println("Unpacking the packages of %s into %s".formatted(name, directory));
            Child.run(List.of("sh", "-c", SCRIPT, "unpack", directory.toString(), packages, alone), Map.of());
        }));
    }

    /** What its programs need to find their libraries. */
    Map<String, String> environment() {
        String triplet = System.getProperty("os.arch").replace("amd64", "x86_64") + "-linux-gnu";
        Path libraries = root.resolve("usr/lib/" + triplet);
        return Map.of(
                "LD_LIBRARY_PATH",
                libraries + ":" + root.resolve("lib/" + triplet),
                "MARIADB_PLUGIN_DIR",
                libraries.resolve("libmariadb3/plugin").toString());
    }
}
