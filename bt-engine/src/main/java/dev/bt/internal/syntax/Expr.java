package dev.bt.internal.syntax;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** A node of the immutable syntax tree. Statements have values, so they are expressions too. */
public sealed interface Expr {
    /** The source offset that an error about this node points at. */
    int at();

    <R extends @Nullable Object> R accept(Visitor<R> visitor);

    /** The direct sub-expressions in evaluation order, with function bodies and the code of tags. */
    default List<Expr> children() {
        return accept(Children.INSTANCE);
    }

    record IntLiteral(int at, long value) implements Expr {
        @Override
        public <R extends @Nullable Object> R accept(Visitor<R> visitor) {
            return visitor.visitIntLiteral(this);
        }
    }

    record FloatLiteral(int at, double value) implements Expr {
        @Override
        public <R extends @Nullable Object> R accept(Visitor<R> visitor) {
            return visitor.visitFloatLiteral(this);
        }
    }

    record StringLiteral(int at, String value) implements Expr {
        @Override
        public <R extends @Nullable Object> R accept(Visitor<R> visitor) {
            return visitor.visitStringLiteral(this);
        }
    }

    /** One of the four literal words. */
    record Constant(int at, Constant.Kind kind) implements Expr {
        public enum Kind {
            TRUE,
            FALSE,
            NULL,
            EMPTY
        }

        @Override
        public <R extends @Nullable Object> R accept(Visitor<R> visitor) {
            return visitor.visitConstant(this);
        }
    }

    /** The pattern is kept as written, and has not been checked. */
    record RegexLiteral(int at, String source, String flags) implements Expr {
        @Override
        public <R extends @Nullable Object> R accept(Visitor<R> visitor) {
            return visitor.visitRegexLiteral(this);
        }
    }

    /** A variable; {@code this} is one too. */
    record Name(int at, String text) implements Expr {
        /** Whether the name starts with {@code A} to {@code Z}, and so can be defined only once. */
        public boolean isConstant() {
            return text.charAt(0) >= 'A' && text.charAt(0) <= 'Z';
        }

        @Override
        public <R extends @Nullable Object> R accept(Visitor<R> visitor) {
            return visitor.visitName(this);
        }
    }

    record ArrayLiteral(int at, List<Expr> elements) implements Expr {
        public ArrayLiteral {
            elements = List.copyOf(elements);
        }

        @Override
        public <R extends @Nullable Object> R accept(Visitor<R> visitor) {
            return visitor.visitArrayLiteral(this);
        }
    }

    /** A key may repeat. */
    record ObjectLiteral(int at, List<Entry> entries) implements Expr {
        public record Entry(int at, String key, Expr value) {}

        public ObjectLiteral {
            entries = List.copyOf(entries);
        }

        @Override
        public <R extends @Nullable Object> R accept(Visitor<R> visitor) {
            return visitor.visitObjectLiteral(this);
        }
    }

    /** A function of any spelling. The name is that of its declaration, member or key, and binds nothing. */
    record Function(int at, @Nullable String name, List<Param> params, Block body) implements Expr {
        /** The default is a literal, or an array or object of literals. */
        public record Param(Name name, @Nullable Expr defaultValue) {}

        public Function {
            params = List.copyOf(params);
        }

        @Override
        public <R extends @Nullable Object> R accept(Visitor<R> visitor) {
            return visitor.visitFunction(this);
        }
    }

    /** Statements in braces, {@code (a, b)} or {@code ()}. It yields its last value, and is no scope. */
    record Block(int at, List<Expr> statements) implements Expr {
        public Block {
            statements = List.copyOf(statements);
        }

        @Override
        public <R extends @Nullable Object> R accept(Visitor<R> visitor) {
            return visitor.visitBlock(this);
        }
    }

    record Unary(int at, Unary.Op op, Expr operand) implements Expr {
        public enum Op {
            NEGATE,
            BIT_NOT,
            NOT
        }

        @Override
        public <R extends @Nullable Object> R accept(Visitor<R> visitor) {
            return visitor.visitUnary(this);
        }
    }

    /** A chain nests to the left, as deep as it is long. */
    record Binary(int at, BinaryOp op, Expr left, Expr right) implements Expr {
        @Override
        public <R extends @Nullable Object> R accept(Visitor<R> visitor) {
            return visitor.visitBinary(this);
        }
    }

    /** An operator that may skip its right side. */
    record Logical(int at, Logical.Op op, Expr left, Expr right) implements Expr {
        public enum Op {
            AND,
            OR,
            COALESCE
        }

        @Override
        public <R extends @Nullable Object> R accept(Visitor<R> visitor) {
            return visitor.visitLogical(this);
        }
    }

    /** {@code if} or {@code ? :}. Each {@code elseif} is an If in {@code otherwise}. */
    record If(int at, Expr condition, Expr then, @Nullable Expr otherwise) implements Expr {
        @Override
        public <R extends @Nullable Object> R accept(Visitor<R> visitor) {
            return visitor.visitIf(this);
        }
    }

    record Match(int at, Expr subject, List<Arm> arms) implements Expr {
        /** The pattern is null for {@code _}. */
        public record Arm(@Nullable Expr pattern, Expr body) {}

        public Match {
            arms = List.copyOf(arms);
        }

        @Override
        public <R extends @Nullable Object> R accept(Visitor<R> visitor) {
            return visitor.visitMatch(this);
        }
    }

    /** The target is a Name, Member or Index; the operator is null for plain {@code =}. */
    record Assign(int at, Expr target, @Nullable BinaryOp op, Expr value) implements Expr {
        @Override
        public <R extends @Nullable Object> R accept(Visitor<R> visitor) {
            return visitor.visitAssign(this);
        }
    }

    /** {@code ++} (delta 1) or {@code --} (delta -1) on a Name, Member or Index. */
    record Increment(int at, Expr target, int delta, boolean prefix) implements Expr {
        @Override
        public <R extends @Nullable Object> R accept(Visitor<R> visitor) {
            return visitor.visitIncrement(this);
        }
    }

    record Destructure(int at, List<Name> names, Expr value) implements Expr {
        public Destructure {
            names = List.copyOf(names);
        }

        @Override
        public <R extends @Nullable Object> R accept(Visitor<R> visitor) {
            return visitor.visitDestructure(this);
        }
    }

    /** {@code receiver.name}, or the callee of {@code receiver::name()}. */
    record Member(int at, Expr receiver, String name) implements Expr {
        @Override
        public <R extends @Nullable Object> R accept(Visitor<R> visitor) {
            return visitor.visitMember(this);
        }
    }

    record Index(int at, Expr receiver, Expr key) implements Expr {
        @Override
        public <R extends @Nullable Object> R accept(Visitor<R> visitor) {
            return visitor.visitIndex(this);
        }
    }

    record Call(int at, Expr callee, List<Expr> args) implements Expr {
        public Call {
            args = List.copyOf(args);
        }

        @Override
        public <R extends @Nullable Object> R accept(Visitor<R> visitor) {
            return visitor.visitCall(this);
        }
    }

    record Let(int at, Name name, @Nullable Expr value) implements Expr {
        @Override
        public <R extends @Nullable Object> R accept(Visitor<R> visitor) {
            return visitor.visitLet(this);
        }
    }

    /** Names that stand alone as a statement. */
    record BareDeclaration(int at, List<Name> names) implements Expr {
        public BareDeclaration {
            names = List.copyOf(names);
        }

        @Override
        public <R extends @Nullable Object> R accept(Visitor<R> visitor) {
            return visitor.visitBareDeclaration(this);
        }
    }

    record FunctionDeclaration(int at, Name name, Function function, boolean pub) implements Expr {
        @Override
        public <R extends @Nullable Object> R accept(Visitor<R> visitor) {
            return visitor.visitFunctionDeclaration(this);
        }
    }

    record ClassDeclaration(int at, Name name, List<ClassMember> members) implements Expr {
        /** A method's value is a Function, and a bare name has none. */
        public record ClassMember(
                int at, String name, boolean pub, @Nullable Expr value) {}

        public ClassDeclaration {
            members = List.copyOf(members);
        }

        @Override
        public <R extends @Nullable Object> R accept(Visitor<R> visitor) {
            return visitor.visitClassDeclaration(this);
        }
    }

    /** With no names, every key is imported. */
    record Use(int at, Expr value, List<Name> names) implements Expr {
        public Use {
            names = List.copyOf(names);
        }

        @Override
        public <R extends @Nullable Object> R accept(Visitor<R> visitor) {
            return visitor.visitUse(this);
        }
    }

    record Print(int at, Expr value, boolean newline) implements Expr {
        @Override
        public <R extends @Nullable Object> R accept(Visitor<R> visitor) {
            return visitor.visitPrint(this);
        }
    }

    record Return(int at, @Nullable Expr value) implements Expr {
        @Override
        public <R extends @Nullable Object> R accept(Visitor<R> visitor) {
            return visitor.visitReturn(this);
        }
    }

    record Throw(int at, @Nullable Expr value) implements Expr {
        @Override
        public <R extends @Nullable Object> R accept(Visitor<R> visitor) {
            return visitor.visitThrow(this);
        }
    }

    record Break(int at, @Nullable String label) implements Expr {
        @Override
        public <R extends @Nullable Object> R accept(Visitor<R> visitor) {
            return visitor.visitBreak(this);
        }
    }

    record Continue(int at, @Nullable String label) implements Expr {
        @Override
        public <R extends @Nullable Object> R accept(Visitor<R> visitor) {
            return visitor.visitContinue(this);
        }
    }

    record Try(int at, Block body, Name variable, Block handler) implements Expr {
        @Override
        public <R extends @Nullable Object> R accept(Visitor<R> visitor) {
            return visitor.visitTry(this);
        }
    }

    record Defer(int at, Block body) implements Expr {
        @Override
        public <R extends @Nullable Object> R accept(Visitor<R> visitor) {
            return visitor.visitDefer(this);
        }
    }

    /** {@code while}; with no condition, {@code loop} or a bare {@code for}. */
    record While(int at, @Nullable String label, @Nullable Expr condition, Block body) implements Expr {
        @Override
        public <R extends @Nullable Object> R accept(Visitor<R> visitor) {
            return visitor.visitWhile(this);
        }
    }

    /** A variable that is left out or written {@code _} is null. {@code for (a b) in} has only destructured names. */
    record For(
            int at,
            @Nullable String label,
            @Nullable Name key,
            @Nullable Name value,
            List<Name> destructured,
            LoopSource source,
            Block body)
            implements Expr {
        public For {
            destructured = List.copyOf(destructured);
        }

        @Override
        public <R extends @Nullable Object> R accept(Visitor<R> visitor) {
            return visitor.visitFor(this);
        }
    }

    /** Text with tags. No two Text parts are adjacent, and none is empty. */
    record Template(int at, Template.Kind kind, List<TemplatePart> parts) implements Expr {
        public enum Kind {
            BACKTICK,
            /** A backtick string written directly after {@code html}. */
            HTML,
            /** The whole of a template file. */
            FILE
        }

        public Template {
            parts = List.copyOf(parts);
        }

        @Override
        public <R extends @Nullable Object> R accept(Visitor<R> visitor) {
            return visitor.visitTemplate(this);
        }
    }

    /** One method for each kind of node, so that a forgotten kind is a compile error. */
    interface Visitor<R extends @Nullable Object> {
        R visitIntLiteral(IntLiteral node);

        R visitFloatLiteral(FloatLiteral node);

        R visitStringLiteral(StringLiteral node);

        R visitConstant(Constant node);

        R visitRegexLiteral(RegexLiteral node);

        R visitName(Name node);

        R visitArrayLiteral(ArrayLiteral node);

        R visitObjectLiteral(ObjectLiteral node);

        R visitFunction(Function node);

        R visitBlock(Block node);

        R visitUnary(Unary node);

        R visitBinary(Binary node);

        R visitLogical(Logical node);

        R visitIf(If node);

        R visitMatch(Match node);

        R visitAssign(Assign node);

        R visitIncrement(Increment node);

        R visitDestructure(Destructure node);

        R visitMember(Member node);

        R visitIndex(Index node);

        R visitCall(Call node);

        R visitLet(Let node);

        R visitBareDeclaration(BareDeclaration node);

        R visitFunctionDeclaration(FunctionDeclaration node);

        R visitClassDeclaration(ClassDeclaration node);

        R visitUse(Use node);

        R visitPrint(Print node);

        R visitReturn(Return node);

        R visitThrow(Throw node);

        R visitBreak(Break node);

        R visitContinue(Continue node);

        R visitTry(Try node);

        R visitDefer(Defer node);

        R visitWhile(While node);

        R visitFor(For node);

        R visitTemplate(Template node);
    }
}
