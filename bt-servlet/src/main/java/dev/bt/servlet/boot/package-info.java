/** Installs BT in a Spring Boot application, whose embedded server runs no container initializers. */
@NullMarked
package dev.bt.servlet.boot;

import org.jspecify.annotations.NullMarked;
