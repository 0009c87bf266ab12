package dev.bt.cases;

class PageKitCasesTest extends CaseSuite {
    PageKitCasesTest() {
        super("pagekit");
    }
}
