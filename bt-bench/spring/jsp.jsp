<%@ page contentType="text/html; charset=utf-8" session="false" %><%@ taglib prefix="c" uri="jakarta.tags.core" %>
<table><c:forEach var="p" items="${products}"><tr><td>${p.id}</td><td><c:out value="${p.name}"/></td><td>${p.price}</td><td>${p.inStock ? 'yes' : 'no'}</td></tr></c:forEach></table>
