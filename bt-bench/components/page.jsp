<%@ page session="false" contentType="text/html;charset=UTF-8" import="dev.bt.bench.JavaSite" %>
<% var title = "Offers for " + request.getParameter("name"); var limit = 30; %>
<!doctype html>
<title><%= JavaSite.escape(title) %></title>
<main><% for (var item : JavaSite.items(200)) { %><%@ include file="_card.jspf" %><% } %></main>
<footer>Prices include tax.</footer>
