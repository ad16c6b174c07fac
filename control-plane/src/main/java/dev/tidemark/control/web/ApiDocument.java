package dev.tidemark.control.web;

import io.swagger.v3.core.converter.ModelConverters;
import io.swagger.v3.oas.models.Components;
import io.swagger.v3.oas.models.OpenAPI;
import io.swagger.v3.oas.models.Operation;
import io.swagger.v3.oas.models.info.Info;
import io.swagger.v3.oas.models.media.Content;
import io.swagger.v3.oas.models.media.JsonSchema;
import io.swagger.v3.oas.models.media.MediaType;
import io.swagger.v3.oas.models.parameters.Parameter;
import io.swagger.v3.oas.models.responses.ApiResponse;
import io.swagger.v3.oas.models.security.SecurityRequirement;
import io.swagger.v3.oas.models.security.SecurityScheme;
import io.swagger.v3.oas.models.servers.Server;
import io.swagger.v3.oas.models.tags.Tag;
import java.util.Comparator;
import java.util.List;
import org.springdoc.core.customizers.OpenApiCustomizer;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;

/** What the OpenAPI document says beyond the controllers' own annotations. It is the same in every installation. */
@Configuration(proxyBeanMethods = false)
class ApiDocument {
    private static final String INTRODUCTION = """
            Keeps MySQL tables in sync with PostgreSQL, MySQL, ClickHouse, Iceberg, Kafka or files, with nothing but a `SELECT` grant.

            Create two connections, then a sync, then read its lag. Bodies are JSON or YAML, of at most 64 KiB. \
            An unknown field is refused. Offsets are always strings.""";

    @Bean
    OpenAPI openApi() {
        SecurityScheme token = new SecurityScheme()
                .type(SecurityScheme.Type.HTTP)
                .scheme("bearer")
                .description("Needed only where authentication is set.");
        SecurityScheme session = new SecurityScheme()
                .type(SecurityScheme.Type.APIKEY)
                .in(SecurityScheme.In.COOKIE)
                .name("tidemark-session")
                .description("Set by `POST /session`.");
        return new OpenAPI()
                .info(new Info().title("Tidemark").version("1").description(INTRODUCTION))
                .servers(List.of(new Server().url("/")))
                .components(new Components().addSecuritySchemes("token", token).addSecuritySchemes("session", session))
                .addSecurityItem(new SecurityRequirement().addList("token"))
                .addSecurityItem(new SecurityRequirement().addList("session"))
                .addSecurityItem(new SecurityRequirement());
    }

    @Bean
    OpenApiCustomizer sharedParts(RecordSchemas records) {
        return document -> {
            ModelConverters.getInstance(true).read(ProblemAnswer.class).forEach(document.getComponents()::addSchemas);
            document.getComponents().addResponses("Problem", problem());
            document.getPaths().values().forEach(path -> path.readOperations().forEach(ApiDocument::complete));
            document.setTags(document.getTags().stream()
                    .sorted(Comparator.comparing(Tag::getName))
                    .toList());
            records.mark(document);
        };
    }

    private static ApiResponse problem() {
        MediaType body = new MediaType().schema(new JsonSchema().$ref("Problem"));
        return new ApiResponse()
                .description("400: the request is wrong. 401, 403: not allowed. 404: no such thing. "
                        + "409: it conflicts with what exists. 422: the databases cannot serve it.")
                .content(new Content().addMediaType("application/problem+json", body));
    }

    private static void complete(Operation operation) {
        operation.getResponses().addApiResponse("default", new ApiResponse().$ref("Problem"));
        if (operation.getParameters() != null) {
            operation.getParameters().forEach(ApiDocument::describe);
        }
        if (operation.getRequestBody() != null) {
            operation.getRequestBody().setRequired(true);
            Content content = operation.getRequestBody().getContent();
            MediaType json = content.values().iterator().next();
            content.putIfAbsent("application/yaml", new MediaType().schema(json.getSchema()));
        }
    }

    private static void describe(Parameter parameter) {
        if (parameter.getName().equals("id")) {
            parameter.description("The sync's id or name.").example("orders");
        } else if (parameter.getName().equals("name")) {
            parameter.description("The connection's name.").example("shop");
        }
    }
}
