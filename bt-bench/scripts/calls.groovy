def fib(n) { n < 2 ? n : fib(n - 1) + fib(n - 2) }
def work() { fib(30) }
