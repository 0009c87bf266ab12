package dev.bt.it.install;

class SpringBoot3Test extends SpringBootSuite {
    SpringBoot3Test() {
        super("boot-3/target/spring-boot-3-host.jar");
    }
}
