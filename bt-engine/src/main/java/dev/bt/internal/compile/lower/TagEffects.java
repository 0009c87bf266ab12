package dev.bt.internal.compile.lower;

import dev.bt.internal.syntax.Expr;

/** What the code of a template tag does, which decides how much of a private copy of the globals it needs. */
final class TagEffects {
    boolean calls;
    boolean prints;
    boolean returns;

    /** Whether it writes a variable, or makes a function that would outlive the moment of reading one. */
    boolean writes;

    /** Whether it writes a variable outside its functions. */
    private boolean writesItself;

    TagEffects(Expr code) {
        search(code, false);
    }

    boolean mayPrint() {
        return calls || prints;
    }

    CodeScope.View view() {
        return writes ? CodeScope.View.COPIED : viewForLastingValue();
    }

    CodeScope.View viewForLastingValue() {
        return writesItself ? CodeScope.View.COPIED : calls ? CodeScope.View.COPIED_ON_DEMAND : CodeScope.View.READING;
    }

    private void search(Expr node, boolean inFunction) {
        boolean isFunction = inFunction || node instanceof Expr.Function;
        calls |= node instanceof Expr.Call;
        prints |= node instanceof Expr.Print;
        returns |= node instanceof Expr.Return;
        writes |= isFunction || writesVariable(node);
        writesItself |= !isFunction && writesVariable(node);
        for (Expr child : node.children()) {
            search(child, isFunction);
        }
    }

    private static boolean writesVariable(Expr node) {
        return (node instanceof Expr.Assign assign && assign.target() instanceof Expr.Name)
                || (node instanceof Expr.Increment increment && increment.target() instanceof Expr.Name)
                || node instanceof Expr.Destructure
                || node instanceof Expr.Let
                || node instanceof Expr.BareDeclaration
                || node instanceof Expr.FunctionDeclaration
                || node instanceof Expr.ClassDeclaration
                || node instanceof Expr.Use
                || node instanceof Expr.Try
                || node instanceof Expr.Defer
                || node instanceof Expr.For;
    }
}
