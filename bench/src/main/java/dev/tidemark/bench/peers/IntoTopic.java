package dev.tidemark.bench.peers;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tidemark.testkit.Broker;
import dev.tidemark.testkit.Database;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.stream.IntStream;
import java.util.zip.CRC32;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** A new topic for each copy, with one JSON record for each row. */
public final class IntoTopic implements Destination, AutoCloseable {
    private static final int PARTITIONS = 4;
    /** Those that the copiers spell as MySQL does. */
    private static final List<String> COMPARED =
            List.of("id", "customer_id", "order_no", "status", "quantity", "city", "note", "ship_date", "created_at");

    private static final JsonMapper JSON = JsonMapper.builder()
            .enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS)
            .build();

    private final Broker broker = Broker.startPrivate();
    private final Consumer<byte[], byte[]> consumer = new KafkaConsumer<>(
            Map.<String, Object>of("bootstrap.servers", broker.bootstrap(), "max.poll.records", "20000"),
            new ByteArrayDeserializer(),
            new ByteArrayDeserializer());
    private final String expected;
    private String topic = broker.newTopic(PARTITIONS, Map.of("retention.ms", "-1"));

    public IntoTopic(Database source) {
        expected = source.value("SELECT CONCAT(COUNT(*), ' ', SUM(CRC32(CONCAT_WS(',', %s, amount)))) FROM orders"
                .formatted(String.join(", ", COMPARED)));
    }

    public Broker broker() {
        return broker;
    }

    public String topic() {
        return topic;
    }

    @Override
    public void empty() {
        consumer.assign(List.of());
        broker.deleteTopic(topic);
        topic = broker.newTopic(PARTITIONS, Map.of("retention.ms", "-1"));
    }

    @Override
    public boolean hasRows() {
        return records() > 0;
    }

    @Override
    public void check() {
        long records = records();
        long sum = 0;
        consumer.assign(partitions());
        consumer.seekToBeginning(partitions());
        for (long read = 0; read < records; ) {
            for (var record : consumer.poll(Duration.ofSeconds(1))) {
                sum += checksum(JSON.readTree(record.value()));
                read++;
            }
        }
        if (!expected.equals(records + " " + sum)) {
            throw new IllegalStateException("The topic has %d %d, and the table %s".formatted(records, sum, expected));
        }
    }

    @Override
    public void close() {
        consumer.close();
        broker.close();
    }

    private static long checksum(JsonNode row) {
        StringJoiner values = new StringJoiner(",");
        for (String column : COMPARED) {
            JsonNode value = row.get(column);
            if (!value.isNull()) {
                values.add(
                        value.isNumber()
                                ? value.decimalValue().toBigIntegerExact().toString()
                                : value.asString());
            }
        }
        values.add(row.get("amount").decimalValue().setScale(2).toPlainString());
        CRC32 crc = new CRC32();
        crc.update(values.toString().getBytes(UTF_8));
        return crc.getValue();
    }

    private long records() {
        return consumer.endOffsets(partitions()).values().stream()
                .mapToLong(Long::longValue)
                .sum();
    }

    private List<TopicPartition> partitions() {
        return IntStream.range(0, PARTITIONS)
                .mapToObj(partition -> new TopicPartition(topic, partition))
                .toList();
    }
}
