package dev.bt.cases;

class LibraryCasesTest extends CaseSuite {
    LibraryCasesTest() {
        super("library");
    }
}
