package dev.bt.servlet.internal.route;

/**
 * What a request runs.
 *
 * @param path the request's path below the prefix, with its leading slash
 * @param isPage whether the URL chose the script, so that its absence is a 404 and no failure
 */
public record Route(SiteScript script, String path, boolean isPage) {}
