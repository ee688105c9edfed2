/** Open, because jte calls the compiled templates by reflection. */
open module dev.rubidium.adapters.web {
    requires transitive dev.rubidium.application;
    requires com.fasterxml.jackson.core;
    requires dev.rubidium.domain;
    requires gg.jte.runtime;
    requires io.prometheus.metrics.model;
    requires io.prometheus.writer.text;
    requires jdk.httpserver;
    requires org.slf4j;
    requires static org.jspecify;

    exports dev.rubidium.adapters.web;
}
