@param dev.bt.bench.JavaSite.Item item
@param int limit
<article class="${item.price() > limit ? "dear" : "cheap"}"><a href="/item?id=${item.id()}">${item.name()}</a>@if(item.price() > 0)<b>${item.price()}</b>@endif</article>
