<%@ page contentType="text/plain" %>
<%= drivers.war.Pages.class.getName() %>
