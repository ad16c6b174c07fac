package dev.tidemark.control;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tidemark.control.cli.Commands;
import dev.tidemark.control.startup.JvmTuning;
import java.io.IOException;
import java.util.List;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.boot.context.properties.ConfigurationPropertiesScan;
import org.springframework.core.io.ClassPathResource;

/** Runs a command or, without one, starts the service. */
@SpringBootApplication(proxyBeanMethods = false)
@ConfigurationPropertiesScan
public class TidemarkApplication {
    public static void main(String[] arguments) throws IOException {
        List<String> given = List.of(arguments);
        if (Commands.isCommand(given)) {
            System.exit(Commands.run(TidemarkApplication.class, arguments));
        } else if (given.equals(List.of("help")) || given.contains("--help") || given.contains("-h")) {
            System.out.print(new ClassPathResource("usage.txt").getContentAsString(UTF_8));
        } else if (given.contains("--version")) {
            System.out.println(
                    "Tidemark " + TidemarkApplication.class.getPackage().getImplementationVersion());
        } else {
            JvmTuning.apply();
            SpringApplication.run(TidemarkApplication.class, arguments);
        }
    }
}
