package dev.bt.it.client;

import dev.bt.testing.MysqlServer;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import org.junit.jupiter.api.condition.EnabledIf;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.MethodSource;

/** Runs a test class on MySQL and on MariaDB. Its constructor takes the server. */
@Target(ElementType.TYPE)
@Retention(RetentionPolicy.RUNTIME)
@EnabledIf(MysqlServer.AVAILABLE)
@ParameterizedClass(name = "{0}")
@MethodSource("dev.bt.testing.MysqlServer#all")
@interface OnEachMysqlServer {}
