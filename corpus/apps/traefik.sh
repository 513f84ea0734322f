# Traefik's dashboard, with only its own routes, and with no update check or usage report.
from_conda_forge traefik traefik=3.7.1
serve /api/overview traefik --api.insecure=true --ping=true --entrypoints.traefik.address="127.0.0.1:$PORT" \
	--global.checknewversion=false --global.sendanonymoususage=false
ready
