package dev.tidemark.control.cluster;

import java.util.Optional;
import javax.net.ssl.SSLEngine;
import javax.net.ssl.SSLParameters;
import org.apache.flink.configuration.ConfigOption;
import org.apache.flink.configuration.ConfigOptions;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.runtime.io.network.netty.OutboundChannelHandlerFactory;
import org.apache.flink.shaded.netty4.io.netty.channel.ChannelHandler;
import org.apache.flink.shaded.netty4.io.netty.channel.ChannelHandlerContext;
import org.apache.flink.shaded.netty4.io.netty.channel.ChannelInboundHandlerAdapter;
import org.apache.flink.shaded.netty4.io.netty.handler.ssl.SslHandler;

/**
 * Has Flink's REST client check that a certificate names the cluster's host. By itself it takes any certificate that a
 * trusted authority has signed, for whomever. Named in {@code META-INF/services}.
 */
public final class HostCheck implements OutboundChannelHandlerFactory {
    static final ConfigOption<Boolean> WANTED =
            ConfigOptions.key("tidemark.check-host").booleanType().defaultValue(false);

    @Override
    public Optional<ChannelHandler> createHandler(Configuration configuration) {
        return configuration.get(WANTED) ? Optional.of(new BeforeHandshake()) : Optional.empty();
    }

    @Override
    public int priority() {
        return 0;
    }

    private static final class BeforeHandshake extends ChannelInboundHandlerAdapter {
        @Override
        public void handlerAdded(ChannelHandlerContext channel) {
            SSLEngine engine = channel.pipeline().get(SslHandler.class).engine();
            SSLParameters parameters = engine.getSSLParameters();
            parameters.setEndpointIdentificationAlgorithm("HTTPS");
            engine.setSSLParameters(parameters);
        }
    }
}
