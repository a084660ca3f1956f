<%@ page contentType="text/plain" import="library.InLibrary" %>
<%@ taglib prefix="spring" uri="http://www.springframework.org/tags" %>
<%= InLibrary.class.getName() %> ${6 * 7} <spring:escapeBody htmlEscape="true">a < b</spring:escapeBody>
