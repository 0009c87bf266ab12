package dev.bt.cases;

class BlocksCasesTest extends CaseSuite {
    BlocksCasesTest() {
        super("blocks");
    }
}
