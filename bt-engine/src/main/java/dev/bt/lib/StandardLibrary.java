package dev.bt.lib;

import dev.bt.lib.array.ArrayCallbacks;
import dev.bt.lib.array.ArrayChanges;
import dev.bt.lib.array.ArrayMethods;
import dev.bt.lib.array.ArrayOrdering;
import dev.bt.lib.array.ObjectCallbacks;
import dev.bt.lib.array.ObjectMethods;
import dev.bt.lib.base64.Base64Value;
import dev.bt.lib.bytes.BytesConstructor;
import dev.bt.lib.bytes.BytesMethods;
import dev.bt.lib.concurrent.loop.Coroutines;
import dev.bt.lib.concurrent.loop.Timer;
import dev.bt.lib.concurrent.stream.Producer;
import dev.bt.lib.concurrent.stream.Stream;
import dev.bt.lib.concurrent.task.Task;
import dev.bt.lib.concurrent.task.Tasks;
import dev.bt.lib.concurrent.topic.Subscription;
import dev.bt.lib.concurrent.topic.Topics;
import dev.bt.lib.concurrent.worker.Worker;
import dev.bt.lib.concurrent.worker.Workers;
import dev.bt.lib.core.Control;
import dev.bt.lib.core.Conversions;
import dev.bt.lib.core.Introspection;
import dev.bt.lib.core.Loading;
import dev.bt.lib.core.Log;
import dev.bt.lib.core.Waiting;
import dev.bt.lib.crypto.Crypto;
import dev.bt.lib.date.DateValue;
import dev.bt.lib.device.Devices;
import dev.bt.lib.device.Port;
import dev.bt.lib.fs.Fs;
import dev.bt.lib.fs.FsWriting;
import dev.bt.lib.html.Html;
import dev.bt.lib.http.Reqwest;
import dev.bt.lib.math.MathObject;
import dev.bt.lib.md5.Md5;
import dev.bt.lib.modbus.Modbus;
import dev.bt.lib.mysql.Mysql;
import dev.bt.lib.mysql.Transaction;
import dev.bt.lib.net.Net;
import dev.bt.lib.net.TcpConnection;
import dev.bt.lib.net.TcpServer;
import dev.bt.lib.net.UdpSocket;
import dev.bt.lib.net.WebServer;
import dev.bt.lib.path.PathValue;
import dev.bt.lib.process.Command;
import dev.bt.lib.regex.Regex;
import dev.bt.lib.regex.SearchMethods;
import dev.bt.lib.system.Ffi;
import dev.bt.lib.system.SystemObject;
import dev.bt.lib.text.NumberMethods;
import dev.bt.lib.text.StringMethods;
import dev.bt.lib.url.Url;
import java.util.List;

/** The classes that declare the standard built-ins. Loading them loads none of the libraries behind them. */
public final class StandardLibrary {
    /** The most used come first, since a name is looked for class by class. */
    public static final List<Class<?>> CLASSES = List.of(
            // Global functions and the methods of the core types
            Conversions.class,
            Loading.class,
            StringMethods.class,
            ArrayMethods.class,
            ArrayChanges.class,
            ArrayCallbacks.class,
            ObjectMethods.class,
            SearchMethods.class,
            NumberMethods.class,
            Control.class,
            ArrayOrdering.class,
            ObjectCallbacks.class,
            Regex.class,
            Introspection.class,
            Waiting.class,
            Log.class,
            // Modules that compute, and files
            MathObject.class,
            DateValue.class,
            Html.class,
            Fs.class,
            FsWriting.class,
            Url.class,
            Crypto.class,
            Md5.class,
            Base64Value.class,
            BytesConstructor.class,
            BytesMethods.class,
            PathValue.class,
            Modbus.class,
            // Concurrency
            Tasks.class,
            Task.class,
            Timer.class,
            Coroutines.class,
            Producer.class,
            Stream.class,
            Workers.class,
            Worker.class,
            Topics.class,
            Subscription.class,
            // The machine
            SystemObject.class,
            Command.class,
            Devices.class,
            Port.class,
            Net.class,
            TcpConnection.class,
            TcpServer.class,
            UdpSocket.class,
            WebServer.class,
            Ffi.class,
            // Clients of other servers
            Reqwest.class,
            Mysql.class,
            Transaction.class);

    private StandardLibrary() {}
}
