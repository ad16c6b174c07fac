package dev.tidemark.control.settings;

import java.net.URI;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;
import org.springframework.boot.convert.DurationUnit;

/**
 * Whom to call, and when.
 *
 * @param webhookUrl text, since it is often a secret and a failed conversion would print it
 * @param authorization the value of the header of that name
 */
@ConfigurationProperties("tidemark.alerts")
public record AlertSettings(
        @DefaultValue("") String webhookUrl,
        @DefaultValue("") String authorization,

        @DefaultValue("5m") @DurationUnit(ChronoUnit.SECONDS)
        Duration lagThreshold) {

    public AlertSettings {
        webhookUrl = webhookUrl.strip();
        authorization = authorization.strip();
        if (!webhookUrl.isEmpty() && !isWebAddress(webhookUrl)) {
            throw new IllegalArgumentException(
                    "tidemark.alerts.webhook-url must be an http or https address without a user. Credentials go in"
                            + " tidemark.alerts.authorization.");
        }
        if (!authorization.matches("\\p{Print}*")) {
            throw new IllegalArgumentException("tidemark.alerts.authorization must be one line of ASCII.");
        }
        if (lagThreshold.toSeconds() < 1 || lagThreshold.toDays() > 30) {
            throw new IllegalArgumentException("tidemark.alerts.lag-threshold must be from 1s to 30d.");
        }
    }

    @Nullable
    public URI webhook() {
        return webhookUrl.isEmpty() ? null : URI.create(webhookUrl);
    }

    @Override
    public String toString() {
        return "AlertSettings[lagThreshold=" + lagThreshold + "]";
    }

    private static boolean isWebAddress(String text) {
        try {
            URI url = URI.create(text);
            return url.getHost() != null
                    && url.getUserInfo() == null
                    && String.valueOf(url.getScheme()).matches("(?i)https?");
        } catch (IllegalArgumentException malformed) {
            return false;
        }
    }
}
