def escape(text) {
    text.replace('&', '&amp;').replace('<', '&lt;').replace('>', '&gt;').replace('"', '&quot;').replace("'", '&#39;')
}
def work() {
    def page = new StringBuilder()
    for (i in 0..<50000) {
        def name = 'Tom & <Jerry> ' + i
        page << "<tr><td>${i}</td><td>${escape(name)}</td></tr>"
    }
    page.toString().length()
}
