package dev.bt.it.harness;

/** A Modbus device that is not ours. Register {@code n} starts as {@code 1000 + n}, and every third bit is set. */
public final class Pymodbus {
    private static final String DEVICE = """
            import asyncio, sys
            from pymodbus.datastore import ModbusSequentialDataBlock as Block, ModbusServerContext, ModbusSlaveContext
            from pymodbus.server import StartAsyncSerialServer, StartAsyncTcpServer
            from pymodbus.transaction import ModbusRtuFramer

            def bits(): return Block(0, [n % 3 == 0 for n in range(200)])
            def words(): return Block(0, [1000 + n for n in range(200)])

            async def serve(place):
                unit = ModbusSlaveContext(di=bits(), co=bits(), hr=words(), ir=words(), zero_mode=True)
                context = ModbusServerContext(slaves={17: unit}, single=False)
                if place.isdigit():
                    server = await StartAsyncTcpServer(
                        context=context, address=('127.0.0.1', int(place)), allow_reuse_address=True, defer_start=True)
                    serving = asyncio.create_task(server.serve_forever())
                    await server.serving
                else:
                    server = await StartAsyncSerialServer(
                        context=context, framer=ModbusRtuFramer, port=place, baudrate=115200, defer_start=True)
                    await server.start()
                print('ready', flush=True)
                await asyncio.Event().wait()

            asyncio.run(serve(sys.argv[1]))
            """;

    private Pymodbus() {}

    /** Starts unit 17 on a TCP port of the loopback address, or on a serial port's path. */
    public static ChildProcess start(Object place) {
        ChildProcess device = new ChildProcess(new ProcessBuilder("/usr/bin/python3", "-c", DEVICE, place.toString()));
        device.awaitOutput("ready");
        return device;
    }
}
