package dev.bt.internal.host.call;
