package dev.bt.internal.syntax;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A node of the immutable syntax tree. Statements have values, so they are expressions too. */
public sealed interface Expr {
    Span span();

    /** The source offset that an error about this node points at. */
    default int at() {
        return span().at();
    }

    <R extends @Nullable Object> R accept(Visitor<R> visitor);

    /** The direct sub-expressions in evaluation order, with function bodies and the code of tags. */
    default List<Expr> children() {
        return accept(Children.INSTANCE);
    }

    /** Stands for code that is absent or unreadable, in a tree that has errors. */
    record Missing(Span span) implements Expr {
        @Override
        public <R extends @Nullable Object> R accept(Visitor<R> visitor) {
            return visitor.visitMissing(this);
        }
    }

    record IntLiteral(long value, Span span) implements Expr {
        @Override
        public <R extends @Nullable Object> R accept(Visitor<R> visitor) {
            return visitor.visitIntLiteral(this);
        }
    }

    record FloatLiteral(double value, Span span) implements Expr {
        @Override
        public <R extends @Nullable Object> R accept(Visitor<R> visitor) {
            return visitor.visitFloatLiteral(this);
        }
    }

    record StringLiteral(String value, Span span) implements Expr {
        @Override
        public <R extends @Nullable Object> R accept(Visitor<R> visitor) {
            return visitor.visitStringLiteral(this);
        }
    }

    /** One of the four literal words. */
    record Constant(Constant.Kind kind, Span span) implements Expr {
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
    record RegexLiteral(String source, String flags, Span span) implements Expr {
        @Override
        public <R extends @Nullable Object> R accept(Visitor<R> visitor) {
            return visitor.visitRegexLiteral(this);
        }
    }

    /** A variable; {@code this} is one too. The text is empty where a name is wanted but not yet written. */
    record Name(String text, Span span) implements Expr {
        /** Whether the name starts with {@code A} to {@code Z}, and so can be defined only once. */
        public boolean isConstant() {
            return !text.isEmpty() && text.charAt(0) >= 'A' && text.charAt(0) <= 'Z';
        }

        @Override
        public <R extends @Nullable Object> R accept(Visitor<R> visitor) {
            return visitor.visitName(this);
        }
    }

    record ArrayLiteral(List<Expr> elements, Span span) implements Expr {
        public ArrayLiteral {
            elements = List.copyOf(elements);
        }

        @Override
        public <R extends @Nullable Object> R accept(Visitor<R> visitor) {
            return visitor.visitArrayLiteral(this);
        }
    }

    /** A key may repeat. */
    record ObjectLiteral(List<Entry> entries, Span span) implements Expr {
        public record Entry(String key, Expr value, Span span) {}

        public ObjectLiteral {
            entries = List.copyOf(entries);
        }

        @Override
        public <R extends @Nullable Object> R accept(Visitor<R> visitor) {
            return visitor.visitObjectLiteral(this);
        }
    }

    /** A function of any spelling. The name is that of its declaration, member or key, and binds nothing. */
    record Function(@Nullable String name, List<Param> params, Block body, Span span) implements Expr {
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
    record Block(List<Expr> statements, Span span) implements Expr {
        public Block {
            statements = List.copyOf(statements);
        }

        @Override
        public <R extends @Nullable Object> R accept(Visitor<R> visitor) {
            return visitor.visitBlock(this);
        }
    }

    record Unary(Unary.Op op, Expr operand, Span span) implements Expr {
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
    record Binary(BinaryOp op, Expr left, Expr right, Span span) implements Expr {
        @Override
        public <R extends @Nullable Object> R accept(Visitor<R> visitor) {
            return visitor.visitBinary(this);
        }
    }

    /** An operator that may skip its right side. */
    record Logical(Logical.Op op, Expr left, Expr right, Span span) implements Expr {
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
    record If(Expr condition, Expr then, @Nullable Expr otherwise, Span span) implements Expr {
        @Override
        public <R extends @Nullable Object> R accept(Visitor<R> visitor) {
            return visitor.visitIf(this);
        }
    }

    record Match(Expr subject, List<Arm> arms, Span span) implements Expr {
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
    record Assign(Expr target, @Nullable BinaryOp op, Expr value, Span span) implements Expr {
        @Override
        public <R extends @Nullable Object> R accept(Visitor<R> visitor) {
            return visitor.visitAssign(this);
        }
    }

    /** {@code ++} (delta 1) or {@code --} (delta -1) on a Name, Member or Index. */
    record Increment(Expr target, int delta, boolean prefix, Span span) implements Expr {
        @Override
        public <R extends @Nullable Object> R accept(Visitor<R> visitor) {
            return visitor.visitIncrement(this);
        }
    }

    record Destructure(List<Name> names, Expr value, Span span) implements Expr {
        public Destructure {
            names = List.copyOf(names);
        }

        @Override
        public <R extends @Nullable Object> R accept(Visitor<R> visitor) {
            return visitor.visitDestructure(this);
        }
    }

    /** {@code receiver.name}, or the callee of {@code receiver::name()}. The name is empty if it is not yet written. */
    record Member(Expr receiver, String name, Span span) implements Expr {
        @Override
        public <R extends @Nullable Object> R accept(Visitor<R> visitor) {
            return visitor.visitMember(this);
        }
    }

    record Index(Expr receiver, Expr key, Span span) implements Expr {
        @Override
        public <R extends @Nullable Object> R accept(Visitor<R> visitor) {
            return visitor.visitIndex(this);
        }
    }

    record Call(Expr callee, List<Expr> args, Span span) implements Expr {
        public Call {
            args = List.copyOf(args);
        }

        @Override
        public <R extends @Nullable Object> R accept(Visitor<R> visitor) {
            return visitor.visitCall(this);
        }
    }

    record Let(Name name, @Nullable Expr value, Span span) implements Expr {
        @Override
        public <R extends @Nullable Object> R accept(Visitor<R> visitor) {
            return visitor.visitLet(this);
        }
    }

    /** Names that stand alone as a statement. */
    record BareDeclaration(List<Name> names, Span span) implements Expr {
        public BareDeclaration {
            names = List.copyOf(names);
        }

        @Override
        public <R extends @Nullable Object> R accept(Visitor<R> visitor) {
            return visitor.visitBareDeclaration(this);
        }
    }

    record FunctionDeclaration(Name name, Function function, boolean pub, Span span) implements Expr {
        public static final String MISPLACED_PUB =
                "'pub' marks only a class member, or a 'fn' outside every other function";

        @Override
        public <R extends @Nullable Object> R accept(Visitor<R> visitor) {
            return visitor.visitFunctionDeclaration(this);
        }
    }

    record ClassDeclaration(Name name, List<ClassMember> members, Span span) implements Expr {
        /** A method's value is a Function, and a bare name has none. */
        public record ClassMember(
                String name, boolean pub, @Nullable Expr value, Span span) {}

        public ClassDeclaration {
            members = List.copyOf(members);
        }

        @Override
        public <R extends @Nullable Object> R accept(Visitor<R> visitor) {
            return visitor.visitClassDeclaration(this);
        }
    }

    /** With no names, every key is imported. */
    record Use(Expr value, List<Name> names, Span span) implements Expr {
        public Use {
            names = List.copyOf(names);
        }

        @Override
        public <R extends @Nullable Object> R accept(Visitor<R> visitor) {
            return visitor.visitUse(this);
        }
    }

    record Print(Expr value, boolean newline, Span span) implements Expr {
        @Override
        public <R extends @Nullable Object> R accept(Visitor<R> visitor) {
            return visitor.visitPrint(this);
        }
    }

    record Return(@Nullable Expr value, Span span) implements Expr {
        @Override
        public <R extends @Nullable Object> R accept(Visitor<R> visitor) {
            return visitor.visitReturn(this);
        }
    }

    record Throw(@Nullable Expr value, Span span) implements Expr {
        @Override
        public <R extends @Nullable Object> R accept(Visitor<R> visitor) {
            return visitor.visitThrow(this);
        }
    }

    record Break(@Nullable String label, Span span) implements Expr {
        @Override
        public <R extends @Nullable Object> R accept(Visitor<R> visitor) {
            return visitor.visitBreak(this);
        }
    }

    record Continue(@Nullable String label, Span span) implements Expr {
        @Override
        public <R extends @Nullable Object> R accept(Visitor<R> visitor) {
            return visitor.visitContinue(this);
        }
    }

    record Try(Block body, Name variable, Block handler, Span span) implements Expr {
        @Override
        public <R extends @Nullable Object> R accept(Visitor<R> visitor) {
            return visitor.visitTry(this);
        }
    }

    record Defer(Block body, Span span) implements Expr {
        @Override
        public <R extends @Nullable Object> R accept(Visitor<R> visitor) {
            return visitor.visitDefer(this);
        }
    }

    /** {@code while}; with no condition, {@code loop} or a bare {@code for}. */
    record While(@Nullable String label, @Nullable Expr condition, Block body, Span span) implements Expr {
        @Override
        public <R extends @Nullable Object> R accept(Visitor<R> visitor) {
            return visitor.visitWhile(this);
        }
    }

    /** A variable that is left out or written {@code _} is null. {@code for (a b) in} has only destructured names. */
    record For(
            @Nullable String label,
            @Nullable Name key,
            @Nullable Name value,
            List<Name> destructured,
            LoopSource source,
            Block body,
            Span span)
            implements Expr {
        public For {
            destructured = List.copyOf(destructured);
        }

        /** All the names that a round sets. */
        public List<Name> variables() {
            List<Name> all = new ArrayList<>(destructured);
            if (value != null) {
                all.add(0, value);
            }
            if (key != null) {
                all.add(0, key);
            }
            return all;
        }

        @Override
        public <R extends @Nullable Object> R accept(Visitor<R> visitor) {
            return visitor.visitFor(this);
        }
    }

    /** A backtick string written directly after {@code sql}. One of its texts stands before, between and after its values. */
    record SqlLiteral(List<String> texts, List<Expr> values, Span span) implements Expr {
        public SqlLiteral {
            texts = List.copyOf(texts);
            values = List.copyOf(values);
        }

        @Override
        public <R extends @Nullable Object> R accept(Visitor<R> visitor) {
            return visitor.visitSqlLiteral(this);
        }
    }

    /** Text with tags and blocks. No two Text parts are adjacent, and none is empty. */
    record Template(Template.Kind kind, List<TemplatePart> parts, Span span) implements Expr {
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
        R visitMissing(Missing node);

        R visitIntLiteral(IntLiteral node);

        R visitFloatLiteral(FloatLiteral node);

        R visitStringLiteral(StringLiteral node);

        R visitConstant(Constant node);

        R visitRegexLiteral(RegexLiteral node);

        R visitName(Name node);

        R visitArrayLiteral(ArrayLiteral node);

        R visitSqlLiteral(SqlLiteral node);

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
