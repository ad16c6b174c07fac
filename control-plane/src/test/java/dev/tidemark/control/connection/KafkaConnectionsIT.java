package dev.tidemark.control.connection;

import static dev.tidemark.control.Problems.assertProblem;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tidemark.testkit.Broker;
import dev.tidemark.testkit.Ports;
import dev.tidemark.testkit.Reply;
import dev.tidemark.testkit.Service;
import java.util.Map;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;

@Execution(ExecutionMode.CONCURRENT)
class KafkaConnectionsIT {
    private static final String USER = Broker.ACCOUNT.username();
    private static final String PASSWORD = Broker.ACCOUNT.password();

    private final Broker broker = Broker.shared();
    private final Service api = Service.shared();

    @Test
    void aConnectionIsCreatedTestedBrowsedAndRemoved() {
        String topic = broker.newTopic(2);
        try (var producer = broker.producer()) {
            var unused = producer.send(new ProducerRecord<>(topic, "{}", "{}"));
        }
        api.post("/connections", Map.of("name", "bus", "url", " KAFKA:" + broker.bootstrap()));

        assertThat(api.post("/connections/bus/test").path("product").asString()).isEqualTo("Kafka");
        assertThat(api.get("/connections/bus/tables").valueStream())
                .filteredOn(table -> table.path("name").asString().equals(topic))
                .singleElement()
                .satisfies(
                        table -> assertThat(table.path("estimatedRows").asInt()).isEqualTo(1));
        api.delete("/connections/bus");
    }

    @Test
    void theStoredPasswordServesTheSameBrokersOnly() {
        assertThat(create("sasl", broker.saslUrl(), USER, PASSWORD).status()).isEqualTo(201);

        api.patch("/connections/sasl", Map.of("url", broker.scramUrl()));
        api.post("/connections/sasl/test");
        assertProblem(
                api.send("PATCH", "/connections/sasl", Map.of("url", broker.saslUrl())), 400, "password", "in clear");
        assertProblem(api.send("PATCH", "/connections/sasl", Map.of("url", broker.url())), 400, "password");
        api.delete("/connections/sasl");
    }

    @Test
    void whatCannotLogInIsRefusedByItsCause() {
        String tlsPort = broker.tlsUrl().replaceFirst("\\?.*", "");

        assertProblem(create("bad", broker.saslUrl(), USER, "wrong\n\"one"), 422, "password", "refused the login");
        assertProblem(create("bad", broker.scramUrl(), "", ""), 422, "username", "SASL");
        assertProblem(create("bad", broker.tlsUrl(), USER, PASSWORD), 422, "tls.fingerprint", "certificate");
        assertProblem(create("bad", tlsPort, USER, PASSWORD), 422, "url", "speaks TLS");
        assertProblem(create("bad", "kafka://127.0.0.1:" + api.port(), "", ""), 422, "url", "not a Kafka broker");
        assertProblem(create("bad", "kafka://127.0.0.1:" + Ports.free(), "", ""), 422, "url", "cannot be reached");
        assertProblem(create("bad", broker.url() + "?sasl.jaas.config=x", "", ""), 422, "url", "not allowed");
        assertProblem(create("bad", broker.url() + "?ssl.key.password=x", "", ""), 422, "url", "holds an account");
        assertProblem(create("bad", broker.url() + "/orders", "", ""), 422, "url", "list of brokers");
    }

    private Reply create(String name, String url, String username, String password) {
        return api.send(
                "POST", "/connections", Map.of("name", name, "url", url, "username", username, "password", password));
    }
}
