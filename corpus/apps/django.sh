# Django's admin with a small shop, in django.db. Sign in as admin / scratch-pass-1.
from_conda_forge django-admin django=5.2
mkdir shop; touch shop/__init__.py
cat > settings.py <<'P'
SECRET_KEY='scratch'; DEBUG=True; ALLOWED_HOSTS=['127.0.0.1','localhost']; ROOT_URLCONF='urls'; STATIC_URL='/static/'; USE_TZ=True; TIME_ZONE='UTC'
DEFAULT_AUTO_FIELD='django.db.models.AutoField'
INSTALLED_APPS=['django.contrib.'+a for a in 'admin auth contenttypes sessions messages staticfiles'.split()]+['shop']
MIDDLEWARE=['django.contrib.sessions.middleware.SessionMiddleware','django.middleware.common.CommonMiddleware','django.middleware.csrf.CsrfViewMiddleware','django.contrib.auth.middleware.AuthenticationMiddleware','django.contrib.messages.middleware.MessageMiddleware']
TEMPLATES=[{'BACKEND':'django.template.backends.django.DjangoTemplates','APP_DIRS':True,'OPTIONS':{'context_processors':['django.template.context_processors.request','django.contrib.auth.context_processors.auth','django.contrib.messages.context_processors.messages']}}]
DATABASES={'default':{'ENGINE':'django.db.backends.sqlite3','NAME':'django.db'}}
P
cat > urls.py <<'P'
from django.contrib import admin
from django.urls import path
from django.views.generic import RedirectView
urlpatterns=[path('admin/',admin.site.urls),path('',RedirectView.as_view(url='/admin/'))]
P
cat > shop/models.py <<'P'
from django.db import models as m
class Product(m.Model):
    name=m.CharField(max_length=80); price=m.DecimalField(max_digits=8,decimal_places=2); active=m.BooleanField(default=True)
    def __str__(s): return s.name
class Order(m.Model):
    customer=m.CharField(max_length=80); placed=m.DateField(); notes=m.TextField(blank=True)
    status=m.CharField(max_length=9,choices=[(x,x) for x in('new','shipped','cancelled')],default='new')
    def __str__(s): return 'Order %d'%s.pk
class Line(m.Model):
    order=m.ForeignKey(Order,m.CASCADE); product=m.ForeignKey(Product,m.CASCADE); qty=m.IntegerField(default=1)
P
cat > shop/admin.py <<'P'
from django.contrib import admin
from .models import *
class Lines(admin.TabularInline): model=Line; extra=0
@admin.register(Product)
class P(admin.ModelAdmin): list_display=['name','price','active']; list_editable=['active']; list_filter=['active']; search_fields=['name']
@admin.register(Order)
class O(admin.ModelAdmin):
    list_display=['id','customer','placed','status']; list_filter=['status']; inlines=[Lines]; actions=['cancel']
    @admin.action(description='Cancel selected orders')
    def cancel(s,r,q): q.update(status='cancelled')
P
export PYTHONPATH=. DJANGO_SETTINGS_MODULE=settings
python -m django makemigrations shop -v0; python -m django migrate -v0
python -m django shell -c "
from django.contrib.auth.models import User; from shop.models import *
User.objects.create_superuser('admin','admin@example.invalid','scratch-pass-1'); User.objects.create_user('clerk','clerk@example.invalid','scratch-pass-2')
ps=[Product.objects.create(name=n,price=4+i) for i,n in enumerate('Assam Sencha Oolong Rooibos Matcha'.split())]
for i,c in enumerate(['Ada','Ben','Cleo','Dev']): Line.objects.create(order=Order.objects.create(customer=c,placed='2026-03-0%d'%(i+1)),product=ps[i],qty=i+1)"
serve /admin/login/ python -m django runserver --noreload "127.0.0.1:$PORT"
ready
