@param String title
@param gg.jte.Content content
<!doctype html>
<title>${title}</title>
<main>${content}</main>
<footer>Prices include tax.</footer>
