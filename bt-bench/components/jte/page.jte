@param String name
@param java.util.List<dev.bt.bench.JavaSite.Item> items
@template.layout(title = "Offers for " + name, content = @`
@for(var item : items)
@template.card(item = item, limit = 30)
@endfor
`)
