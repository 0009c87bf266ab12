package dev.bt.it.install;

class SpringBootTest extends SpringBootSuite {
    SpringBootTest() {
        super("target/spring-boot-host.jar");
    }
}
