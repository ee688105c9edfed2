/** Open, because Guice reflects on the modules. */
open module dev.rubidium.bootstrap {
    requires transitive com.google.guice;
    requires transitive dev.rubidium.adapters.inmemory;
    requires transitive dev.rubidium.application;
    requires transitive dev.rubidium.domain;
    requires transitive jakarta.inject;
    requires transitive java.sql;
    requires com.google.common;
    requires org.slf4j;
    requires static dev.rubidium.adapters.jdbc;
    requires static dev.rubidium.adapters.web;
    requires static micrometer.core;
    requires static org.jspecify;

    exports dev.rubidium.bootstrap;
    exports dev.rubidium.guice;
    exports dev.rubidium.metrics;
    exports dev.rubidium.testkit;
}
