<%@ page session="false" contentType="text/html;charset=UTF-8" %>
<% Thread.sleep(100); %>Done
