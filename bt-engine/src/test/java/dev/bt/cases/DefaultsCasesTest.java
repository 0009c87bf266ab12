package dev.bt.cases;

class DefaultsCasesTest extends CaseSuite {
    DefaultsCasesTest() {
        super("defaults");
    }
}
