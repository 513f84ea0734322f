document.getElementById('ask').onclick = () => document.getElementById('panel')?.toggleAttribute('hidden');
