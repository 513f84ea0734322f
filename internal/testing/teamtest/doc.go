// Package teamtest tests, through the built program and a real browser, what a
// team adopts: the gate, the report and the MCP server.
package teamtest
