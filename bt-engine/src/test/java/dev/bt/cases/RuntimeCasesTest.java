package dev.bt.cases;

class RuntimeCasesTest extends CaseSuite {
    RuntimeCasesTest() {
        super("runtime");
    }
}
