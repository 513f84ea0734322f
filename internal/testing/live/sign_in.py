#!/usr/bin/env python3
"""Submits a sign-in form and prints the storage state. Usage: sign_in.py URL NAME=VALUE..."""
import html.parser
import http.cookiejar
import json
import sys
import urllib.parse
import urllib.request

url, fields = sys.argv[1], {}


class HiddenFields(html.parser.HTMLParser):
    def handle_starttag(self, tag, attrs):
        attrs = dict(attrs)
        if tag == "input" and attrs.get("type") == "hidden":
            fields[attrs.get("name")] = attrs.get("value") or ""


jar = http.cookiejar.CookieJar()
client = urllib.request.build_opener(urllib.request.ProxyHandler({}), urllib.request.HTTPCookieProcessor(jar))
HiddenFields().feed(client.open(url).read().decode())
fields.update(pair.split("=", 1) for pair in sys.argv[2:])
if client.open(url, urllib.parse.urlencode(fields).encode()).url == url:
    sys.exit(f"{url} did not accept the sign-in")
cookies = [
    {"name": c.name, "value": c.value, "domain": c.domain, "path": c.path, "httpOnly": c.has_nonstandard_attr("HttpOnly")}
    for c in jar
]
json.dump({"cookies": cookies, "origins": []}, sys.stdout, indent=1)
