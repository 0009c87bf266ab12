package dev.bt.cases;

class ConcurrencyCasesTest extends CaseSuite {
    ConcurrencyCasesTest() {
        super("concurrency");
    }
}
