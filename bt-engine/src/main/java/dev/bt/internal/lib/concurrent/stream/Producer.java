package dev.bt.internal.lib.concurrent.stream;

import dev.bt.annot.Builtin;
import dev.bt.annot.Default;
import dev.bt.annot.Takes;
import dev.bt.internal.exec.Run;
import dev.bt.internal.exec.ScriptFn;
import dev.bt.internal.lib.concurrent.copy.CodeCopier;
import dev.bt.internal.lib.concurrent.copy.Copier;
import dev.bt.internal.lib.concurrent.loop.Coroutines;
import dev.bt.internal.lib.concurrent.work.BackgroundRuns;
import dev.bt.internal.lib.concurrent.work.BackgroundWork;
import dev.bt.internal.lib.concurrent.work.ThreadKind;
import dev.bt.internal.lib.concurrent.work.WorkResult;
import dev.bt.internal.value.BtObject;
import dev.bt.internal.value.Values;
import dev.bt.spi.text.OptionKeys;
import dev.bt.spi.value.Fault;
import dev.bt.spi.value.Limits;
import dev.bt.spi.value.Nil;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The side of a stream that yields. */
public final class Producer {
    private @Nullable Stream target;

    private static final String OPTIONS = "buffer_size";

    private Producer() {}

    @Builtin(
            name = "yield",
            added = true,
            doc = """
                    In a coroutine, lets the others run, for at least `value` milliseconds if that is given. In the \
                    producer of a stream, hands on a copy of `value`, and waits while the stream's buffer is full.""",
            example = "print stream(fn() { yield('a'); yield('b') }).collect()",
            prints = "[\"a\",\"b\"]")
    public static void yieldValue(Run run, @Default(Default.EMPTY) Object value) {
        if (!Coroutines.giveWay(run, value)) {
            emit(run, value);
        }
    }

    @Builtin(
            name = "stream",
            added = true,
            doc = """
                    Runs `f` on a thread of its own, as `deftask` does, and gives a Stream of the values that it \
                    yields. The option `buffer_size` (64) is how far `f` may get ahead of the reader.""",
            example = "for n in stream(fn() { yield(1); yield(2) }) { print n }",
            prints = "12")
    public static Stream stream(Run run, ScriptFn f, @Takes(keys = OPTIONS) @Nullable BtObject options) {
        int capacity = options == null ? Stream.DEFAULT_CAPACITY : capacity(options);
        BackgroundWork background = BackgroundWork.of(run);
        Run own = BackgroundRuns.createServing(run.platform(), run.project());
        ScriptFn body = CodeCopier.move(f, own);
        Stream stream = new Stream(run, "A stream's producer", capacity, false, own.deadline());
        Supplier<WorkResult> work = () -> {
            try (own) {
                return produce(own, stream, () -> body.call(own));
            }
        };
        try {
            background.launch(ThreadKind.STREAM, work, stream::end);
        } catch (Fault refused) {
            stream.close();
            throw refused;
        }
        return stream;
    }

    private static int capacity(BtObject options) {
        OptionKeys.of(OPTIONS).check(options, "stream()");
        Object given = options.getOrEmpty("buffer_size");
        long size = given instanceof Nil ? Stream.DEFAULT_CAPACITY : Values.toInt(given);
        if (size < 1) {
            throw new Fault("stream() needs a buffer_size of at least 1, found " + Values.display(given));
        }
        return (int) Math.min(size, Limits.ARRAY_ELEMENTS);
    }

    /** Runs script code whose {@code yield} calls feed the stream. */
    public static WorkResult produce(Run run, Stream stream, Runnable code) {
        Producer producer = run.resources().local(Producer.class, ignored -> new Producer());
        producer.target = stream;
        try {
            return WorkResult.of(run, () -> {
                code.run();
                return Nil.EMPTY;
            });
        } finally {
            producer.target = null;
        }
    }

    private static void emit(Run run, Object value) {
        Producer producer = run.resources().startedLocal(Producer.class);
        Stream target = producer == null ? null : producer.target;
        if (target == null) {
            throw new Fault("yield() works only in a coroutine, in stream(f) and in a handler called by stream()");
        }
        target.put(run, Copier.copy(value, "the yielded value"));
    }
}
