package dev.bt.internal.lib.concurrent;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bt.Scripts;
import org.junit.jupiter.api.Test;

class TaskTest {
    @Test
    void tasksThatAwaitTasksDoNotExhaustThePool() {
        String script = """
                fn depth(n) {
                    if n == 0 { return 0 }
                    1 + task_all([task(depth, n - 1)])[0]
                }
                print task(depth, 8).await() + ' ' + BT.stats().task.threads.active""";
        assertThat(Scripts.script(script).env("BT_TASK_WORKERS", 1).output()).isEqualTo("8 0");
    }

    @Test
    void aWorkerOrProducerThatThePoolWaitsForCanUseThePool() {
        String script = """
                print task(fn() { rpc(defworker('w.bt'), 'ask') }).await()
                print task(fn() { stream(fn() { yield(task(fn() { 2 }).await()) }).next() }).await()""";
        assertThat(Scripts.script(script)
                        .file("w.bt", "pub fn ask() { task(fn() { 1 }).await() }")
                        .env("BT_TASK_WORKERS", 1)
                        .output())
                .isEqualTo("12");
    }

    @Test
    void aFinishedTaskHasGivenUpItsPlace() {
        String script = """
                total = 0
                for n in 1..200 { total += await(deftask(fn(n) { n }, n)) + task(fn() { 1 }).await() }
                print total""";
        assertThat(Scripts.script(script)
                        .env("BT_THREAD_LIMIT", 1)
                        .env("BT_TASK_WORKERS", 1)
                        .env("BT_TASK_QUEUE", 1)
                        .output())
                .isEqualTo("20300");
    }

    @Test
    void tasksStartInOrderAndPrintInOnePiece() {
        String script = """
                print 'main '
                jobs = [1, 2, 3].map(n -> task(fn(n) { print n; sleep(2); print ' ' }, n))
                task_all(jobs)
                print 'end'""";
        assertThat(Scripts.script(script).env("BT_TASK_WORKERS", 1).output()).isEqualTo("main 1 2 3 end");
    }

    @Test
    void exitEndsOnlyTheTask() {
        assertThat(Scripts.output("v = task(fn() { exit('out ') }).await()\nprint v + 'on'"))
                .isEqualTo("out out on");
    }

    @Test
    void aRaceIsWonByTheFirstToEnd() {
        assertThat(Scripts.output("print task_race([deftask(fn() { sleep(50000) }), deftask(fn() { sleep(10); 2 })])"))
                .isEqualTo("2");
    }

    @Test
    void callbacksKeepTheirOrderWhileTheTaskEnds() {
        String script = """
                seen = []
                fn note(job, n) { job.on_done(fn() { seen.push(n) }) }
                job = deftask(fn() { sleep(1) })
                for n in 1..1000 { note(job, n) }
                job.on_done(fn() { print [seen.len(), seen.every((n, i) -> n == i + 1)] })""";
        assertThat(Scripts.output(script)).isEqualTo("[1000,true]");
        assertThat(Scripts.failure("job = task(fn() { 1 })\nfor 1025 { job.on_done(fn() { 1 }) }"))
                .contains("1024 on_done");
    }

    @Test
    void timersOfATaskNeverRunAndStopCounting() {
        assertThat(Scripts.output(
                        "task(fn() { set_timeout(fn() { print 'no' }); 1 }).await()\nprint BT.stats().timer.active"))
                .isEqualTo("0");
    }

    @Test
    void relativePathsStartBesideTheFileOfTheFunction() {
        assertThat(Scripts.script("include('lib/read.bt')\nprint task(read).await()")
                        .file("lib/read.bt", "fn read() { fs('note.txt').read() }")
                        .file("lib/note.txt", "beside")
                        .output())
                .isEqualTo("beside");
    }

    @Test
    void statisticsCountEachKindOfWork() {
        String script = """
                task(fn() { 1 }).await()
                await(deftask(fn() { 1 }))
                stream(fn() { 1 }).collect()
                spawn(fn() { 1 })
                rpc(defworker('w.bt', 2), 'ping')
                inbox = subscribe('a')
                publish('a', 1)
                t = BT.stats().task
                print [t.completed, t.threads.active, t.deftask, t.stream, t.worker, t.coroutine, t.jobs.completed, t.pubsub]""";
        assertThat(Scripts.script(script).file("w.bt", "pub fn ping() { 1 }").output())
                .isEqualTo("""
                [1,3,{"active":0,"started":1},{"active":0,"started":1},{"active":2,"started":2},\
                {"active":1,"started":1},1,{"topics":1,"subscribers":1,"published":1,"dropped":0}]""");
    }
}
