package dev.bt.internal.lib;

import dev.bt.internal.lib.cache.CacheModule;
import dev.bt.internal.lib.cluster.ClusterModule;
import dev.bt.internal.lib.concurrent.ConcurrencyModule;
import dev.bt.internal.lib.core.Conversions;
import dev.bt.internal.lib.device.DeviceModule;
import dev.bt.internal.lib.http.HttpModule;
import dev.bt.internal.lib.jobs.JobsModule;
import dev.bt.internal.lib.mail.MailModule;
import dev.bt.internal.lib.math.MathObject;
import dev.bt.internal.lib.net.NetModule;
import dev.bt.internal.lib.process.ProcessModule;
import dev.bt.internal.lib.sql.db.DbModule;
import dev.bt.internal.lib.system.SystemModule;
import dev.bt.internal.lib.system.SystemObject;
import dev.bt.spi.LibraryModule;
import java.util.List;

/** The modules of every engine. Loading them loads none of the libraries behind them. */
public final class StandardLibrary {
    /** The most used come first, since a name is looked for in this order. */
    public static final List<LibraryModule> MODULES = List.of(
            new CoreModule(),
            new ConcurrencyModule(),
            new SystemModule(),
            new CacheModule(),
            new MailModule(),
            new ProcessModule(),
            new DeviceModule(),
            new NetModule(),
            new HttpModule(),
            new ClusterModule(),
            new DbModule(),
            new JobsModule());

    /** The only classes among them with a global whose name begins with a capital, as those of scripts' constants do. */
    public static final List<Class<?>> WITH_CONSTANTS =
            List.of(Conversions.class, MathObject.class, SystemObject.class);

    private StandardLibrary() {}
}
